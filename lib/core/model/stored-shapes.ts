/**
 * Parts of the schemas of `Page` and `Fingerprint`. The page stage imports only their types, since zod is slow to load.
 */
import * as z from 'zod';

export const boxShape = { left: z.number(), top: z.number(), right: z.number(), bottom: z.number() };
export const sizeShape = { width: z.number(), height: z.number() };
export const rotationSchema = z.literal([0, 90, 180, 270]);
