import { deflateSync } from 'node:zlib';
import { PDFName } from '@cantoo/pdf-lib';
import { withPdfLib } from '../pdf-builder/index.ts';

/**
 * Content that decodes to gigabytes outside the JavaScript heap: every two bytes of run-length code expand to 128
 * spaces.
 */
export const memoryExhaustingContent = withPdfLib((page, { context }) => {
  const compressedRuns = deflateSync(Buffer.alloc(32 * 1024 * 1024, Buffer.of(129, 32)));
  page.node.addContentStream(
    context.register(context.stream(compressedRuns, { Filter: ['FlateDecode', 'RunLengthDecode'] })),
  );
});

/**
 * Content that takes minutes but little memory, within the reader's own limits: a staircase path is repeatedly
 * decomposed into boxes.
 */
export const timeExhaustingContent = withPdfLib((page, { context }) => {
  const steps = Array.from({ length: 1900 }, (_, step) => `${step} ${step + 1} l ${step + 1} ${step + 1} l`);
  const staircaseForm = context.flateStream(`0 0 m ${steps.join(' ')} 1900 0 l f`, {
    Subtype: 'Form',
    BBox: [0, 0, 0, 0],
  });
  page.node.setXObject(PDFName.of('Stairs'), context.register(staircaseForm));
  page.node.addContentStream(context.register(context.flateStream('/Stairs Do '.repeat(15_000))));
});
