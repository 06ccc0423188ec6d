import { core } from './core.ts';
import { resolveItems, toName } from './objects.ts';
import type { ColourSpace, XRef } from './types.ts';

export type DeviceColourSpaceName = 'gray' | 'rgb' | 'cmyk';

export const getDeviceColourSpace = (name: DeviceColourSpaceName): ColourSpace => core.ColorSpaceUtils[name];

/** A Separation or DeviceN space whose colourants are all `None`. Painting in it has no effect. */
export const NO_COLOURANT_SPACE: ColourSpace = { name: 'None', numComps: 0, getRgb: () => undefined };

/** `entry` is a name, an array or a reference to either. Throws if it is invalid. */
export function parseColourSpace(entry: unknown, xref: XRef): ColourSpace {
  const [family, colourants] = resolveItems(xref.fetchIfRef(entry), xref.root);
  const hasColourants = ['Separation', 'DeviceN'].includes(toName(family) ?? '');
  if (hasColourants && resolveItems(colourants, xref.root).every((name) => toName(name) === 'None'))
    return NO_COLOURANT_SPACE;
  return core.ColorSpaceUtils.parse({
    cs: entry,
    xref,
    pdfFunctionFactory: new core.PDFFunctionFactory({ xref }),
    globalColorSpaceCache: new core.GlobalColorSpaceCache(),
    localColorSpaceCache: new core.LocalColorSpaceCache(),
  });
}
