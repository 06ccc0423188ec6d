/**
 * The three loops in which the recognition network spends its time, in the WebAssembly text format. Pointers, strides
 * and lengths are in bytes, and all values are 32-bit floats.
 */

/** `multiply` computes tiles of this many rows, so it may read and write that many rows past the end of a matrix. */
export const TILE_ROW_COUNT = 6;
/** The dimensions of a weight matrix are padded to a multiple of this: two SIMD vectors. */
export const TILE_COLUMN_COUNT = 8;

const repeat = (count: number, getCode: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => getCode(index)).join('\n');

const increment = (local: string, amount: number | string): string =>
  `(local.set ${local} (i32.add (local.get ${local}) ${typeof amount === 'number' ? `(i32.const ${amount})` : `(local.get ${amount})`}))`;

const countDown = (local: string, step: number, label: string): string =>
  `(br_if ${label} (i32.gt_s (local.tee ${local} (i32.sub (local.get ${local}) (i32.const ${step}))) (i32.const 0)))`;

const load = (pointer: string, offset: number): string => `(v128.load offset=${offset} (local.get ${pointer}))`;

const accumulate = (sum: string, a: string, b: string): string =>
  `(local.set ${sum} (f32x4.relaxed_madd ${a} ${b} (local.get ${sum})))`;

/** output = input × weights + bias. `$weights` holds one panel per 8 columns: their biases, then their rows. */
const MULTIPLY = `
(func (export "multiply")
  (param $input i32) (param $rowCount i32) (param $inputStride i32)
  (param $weights i32) (param $output i32) (param $outputStride i32)
  (local $columnsLeft i32) (local $rowsLeft i32) (local $depthLeft i32) (local $weight i32) (local $target i32)
  (local $nextRow i32) (local $value v128) (local $low v128) (local $high v128)
  ${repeat(TILE_ROW_COUNT, (row) => `(local $row${row} i32) (local $low${row} v128) (local $high${row} v128)`)}
  (local.set $columnsLeft (local.get $outputStride))
  (loop $panels
    (local.set $nextRow (local.get $input))
    (local.set $target (local.get $output))
    (local.set $rowsLeft (local.get $rowCount))
    (loop $tiles
      ${repeat(
        TILE_ROW_COUNT,
        (row) => `
        (local.set $row${row} (local.get $nextRow)) ${increment('$nextRow', '$inputStride')}
        (local.set $low${row} ${load('$weights', 0)}) (local.set $high${row} ${load('$weights', 16)})`,
      )}
      (local.set $weight (i32.add (local.get $weights) (i32.const 32)))
      (local.set $depthLeft (local.get $inputStride))
      (loop $depth
        (local.set $low ${load('$weight', 0)}) (local.set $high ${load('$weight', 16)})
        ${repeat(
          TILE_ROW_COUNT,
          (row) => `
          (local.set $value (v128.load32_splat (local.get $row${row}))) ${increment(`$row${row}`, 4)}
          ${accumulate(`$low${row}`, '(local.get $value)', '(local.get $low)')}
          ${accumulate(`$high${row}`, '(local.get $value)', '(local.get $high)')}`,
        )}
        ${increment('$weight', 32)}
        ${countDown('$depthLeft', 4, '$depth')})
      ${repeat(
        TILE_ROW_COUNT,
        (row) => `
        (v128.store (local.get $target) (local.get $low${row}))
        (v128.store offset=16 (local.get $target) (local.get $high${row}))
        ${increment('$target', '$outputStride')}`,
      )}
      ${countDown('$rowsLeft', TILE_ROW_COUNT, '$tiles')})
    (local.set $weights (local.get $weight))
    ${increment('$output', 32)}
    ${countDown('$columnsLeft', 32, '$panels')}))`;

/** One output pixel of a depthwise convolution, over the `$rowCount` rows of `$rowLength` bytes that are not padding. */
const CONVOLVE_PIXEL = `
(func (export "convolvePixel")
  (param $input i32) (param $inputStride i32) (param $weights i32) (param $weightStride i32) (param $bias i32)
  (param $rowCount i32) (param $rowLength i32) (param $pixelStride i32) (param $output i32)
  (local $channelsLeft i32) (local $rowsLeft i32) (local $tapsLeft i32) (local $value i32) (local $weight i32)
  ${repeat(4, (i) => `(local $sum${i} v128)`)}
  (local.set $channelsLeft (local.get $pixelStride))
  (local.set $inputStride (i32.sub (local.get $inputStride) (local.get $rowLength)))
  (local.set $weightStride (i32.sub (local.get $weightStride) (local.get $rowLength)))
  (loop $channels
    ${repeat(4, (i) => `(local.set $sum${i} ${load('$bias', 16 * i)})`)}
    (local.set $value (local.get $input))
    (local.set $weight (local.get $weights))
    (local.set $rowsLeft (local.get $rowCount))
    (loop $rows
      (local.set $tapsLeft (local.get $rowLength))
      (loop $taps
        ${repeat(4, (i) => accumulate(`$sum${i}`, load('$value', 16 * i), load('$weight', 16 * i)))}
        ${increment('$value', '$pixelStride')} ${increment('$weight', '$pixelStride')}
        (br_if $taps (local.tee $tapsLeft (i32.sub (local.get $tapsLeft) (local.get $pixelStride)))))
      ${increment('$value', '$inputStride')} ${increment('$weight', '$weightStride')}
      ${countDown('$rowsLeft', 1, '$rows')})
    ${repeat(4, (i) => `(v128.store offset=${16 * i} (local.get $output) (local.get $sum${i}))`)}
    ${['$input', '$weights', '$bias', '$output'].map((pointer) => increment(pointer, 64)).join(' ')}
    ${countDown('$channelsLeft', 64, '$channels')}))`;

const splat = (value: number): string => `(v128.const f32x4 ${repeat(4, () => String(value))})`;

/** In place: x = hardswish(x) × `$scale` + `$shift`. */
const ACTIVATE = `
(func (export "activate") (param $values i32) (param $length i32) (param $scale f32) (param $shift f32)
  (local $x v128) (local $scales v128) (local $shifts v128)
  (local.set $scales (f32x4.splat (f32.div (local.get $scale) (f32.const 6))))
  (local.set $shifts (f32x4.splat (local.get $shift)))
  (loop $vectors
    (local.set $x ${load('$values', 0)})
    (v128.store (local.get $values)
      (f32x4.relaxed_madd
        (f32x4.mul (local.get $x) (local.get $scales))
        (f32x4.pmin (f32x4.pmax (f32x4.add (local.get $x) ${splat(3)}) ${splat(0)}) ${splat(6)})
        (local.get $shifts)))
    ${increment('$values', 16)}
    ${countDown('$length', 16, '$vectors')}))`;

export const KERNEL_SOURCE = `(module (import "host" "memory" (memory 1)) ${MULTIPLY} ${CONVOLVE_PIXEL} ${ACTIVATE})`;
