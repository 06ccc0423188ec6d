import type { PDFDocument, PDFPage } from '@cantoo/pdf-lib';
import {
  ALIGN_OFFSET_RATIO,
  type Align,
  type Area,
  type Canvas,
  DEFAULT_FONT_SIZE,
  LEADING_EM,
  type Point,
  type Stroke,
  type TextPosition,
} from './canvas.ts';
import type { TextStyle } from './fonts.ts';

/** The space available to a block: its top left corner and its width. */
export type Frame = Omit<Area, 'height'>;

/** Draws into `frame` and returns the height used, in points. An absolutely positioned block returns 0. */
export type Block = (canvas: Canvas, frame: Frame) => number;

/** Vertical gap between consecutive blocks. */
const BLOCK_GAP_PT = 12;
export const MARGIN_PT = 56;

/** Draws `blocks` one below the other. */
export function drawStack(...blocks: Block[]): Block {
  return (canvas, frame) => {
    let y = frame.y;
    for (const block of blocks) {
      const height = block(canvas, { ...frame, y });
      if (height > 0) y += height + BLOCK_GAP_PT;
    }
    return Math.max(0, y - frame.y - BLOCK_GAP_PT);
  };
}

/** Draws `lists` of blocks side by side, in columns of equal width. */
export function drawColumns(...lists: Block[][]): Block {
  const gutter = 24;
  return (canvas, { x, y, width }) => {
    const step = (width + gutter) / lists.length;
    return Math.max(
      ...lists.map((list, index) => drawStack(...list)(canvas, { x: x + index * step, y, width: step - gutter })),
    );
  };
}

export function createGap(points: number): Block {
  return () => points;
}

/** Draws `content` as wrapped text. In all builders, `^{2}` draws a superscript. */
export function drawParagraph(content: string, style: TextStyle & { align?: Align; indent?: number } = {}): Block {
  const { size = DEFAULT_FONT_SIZE, align = 'left', indent = 0 } = style;
  return (canvas, frame) => {
    const lines = canvas.wrapText(content, frame.width - indent, style);
    const x = frame.x + indent + ALIGN_OFFSET_RATIO[align] * (frame.width - indent);
    for (const [index, lineText] of lines.entries()) {
      canvas.drawText(lineText, { ...style, x, y: frame.y + size * (0.9 + index * LEADING_EM) });
    }
    return lines.length * LEADING_EM * size;
  };
}

export function drawHeading(content: string, style: Parameters<typeof drawParagraph>[1] = {}): Block {
  return drawParagraph(content, { bold: true, size: 13, ...style });
}

function createAbsoluteBlock(draw: (canvas: Canvas, frame: Frame) => void): Block {
  return (canvas, frame) => {
    draw(canvas, frame);
    return 0;
  };
}

/** Draws `blocks` one below the other, starting at the absolute `position`. */
export function drawAt(position: Partial<Frame>, ...blocks: Block[]): Block {
  return createAbsoluteBlock((canvas, frame) => drawStack(...blocks)(canvas, { ...frame, ...position }));
}

/** Draws one line of text, with its baseline at `options.y`. */
export function drawText(content: string, options: TextPosition & TextStyle): Block {
  return createAbsoluteBlock((canvas) => canvas.drawText(content, options));
}

function drawInMargin(content: string, getY: (canvas: Canvas) => number, style: TextStyle & { align?: Align }): Block {
  return createAbsoluteBlock((canvas) => {
    const x = MARGIN_PT + ALIGN_OFFSET_RATIO[style.align ?? 'left'] * (canvas.width - 2 * MARGIN_PT);
    canvas.drawText(content, { size: 8, ...style, x, y: getY(canvas) });
  });
}

export function drawRunningHeader(content: string, style: TextStyle & { align?: Align } = {}): Block {
  return drawInMargin(content, () => 30, style);
}

export function drawRunningFooter(content: string, style: TextStyle & { align?: Align } = {}): Block {
  return drawInMargin(content, (canvas) => canvas.height - 24, { align: 'centre', ...style });
}

export function drawLine(from: Point, to: Point, stroke: Stroke = {}): Block {
  return createAbsoluteBlock((canvas) => canvas.drawLine([from, to], stroke));
}

/** Draws a line through `points`, such as a chart line or a check mark. */
export function drawPolyline(points: readonly Point[], stroke: Stroke = {}): Block {
  return createAbsoluteBlock((canvas) => canvas.drawLine(points, stroke));
}

/** The rectangle is filled if `fill` is set. It is outlined if `fill` is not set or `thickness` is. */
export function drawRectangle(options: Area & Stroke & { fill?: number }): Block {
  return createAbsoluteBlock((canvas) => {
    if (options.fill !== undefined) canvas.fillArea(options, options.fill);
    if (options.fill === undefined || options.thickness) canvas.strokeArea(options, options);
  });
}

/** Draws a grey image that simulates a scan. */
export function drawImage({ x, y, width, height }: Area): Block {
  const image = 'BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID e0c0c0e0> EI';
  return createAbsoluteBlock((canvas) =>
    canvas.operators.push(`q ${width} 0 0 ${height} ${x} ${canvas.height - y - height} cm ${image} Q`),
  );
}

/** Appends `operators` verbatim. They use PDF coordinates, where y increases upwards. */
export function drawOperators(operators: string): Block {
  return createAbsoluteBlock((canvas) => canvas.operators.push(operators));
}

/** Calls `edit` with pdf-lib's page, in PDF coordinates, for content that has no builder, such as form widgets. */
export function withPdfLib(edit: (page: PDFPage, document: PDFDocument) => void): Block {
  return createAbsoluteBlock((canvas) => edit(canvas.page, canvas.document));
}
