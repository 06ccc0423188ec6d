/** The range of a cell's `confidence`, which only text that was read by OCR has. */

/** A number with less confidence is never typed. */
export const MIN_PLAUSIBLE_CONFIDENCE = 0.5;
/** A number with less confidence is typed only if it has the format of its neighbours, and no check on it fails. */
export const MIN_CERTAIN_CONFIDENCE = 0.9;
/** Confidence in the invisible text that another program's OCR left on a scan, until it is compared with the scan. */
export const TEXT_LAYER_CONFIDENCE = 0.8;
