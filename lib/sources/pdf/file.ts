import { OptionalContent } from './content/optional-content.ts';
import { ResourceCache } from './content/resources.ts';
import { collectPages, tryFetchDict } from './page-tree.ts';
import { getDict, getItems, getName, toDict } from './pdfjs/objects.ts';
import type { Dict } from './pdfjs/types.ts';
import { parseXref, type XrefStrategy } from './pdfjs/xref.ts';
import { StructureTree } from './tags/structure-tree.ts';

/** A parsed PDF: its pages and the resources that they share. */
export interface PdfFile {
  readonly source: FileSource;
  /** A page that the page tree refers to but the file lacks is `undefined`, so that later pages keep their index. */
  readonly pages: readonly (Dict | undefined)[];
  readonly resourceCache: ResourceCache;
  readonly layers: OptionalContent;
  readonly structureTree: StructureTree | undefined;
  /** Whether the file has form fields other than signatures. */
  readonly isFillable: boolean;
  /** Whether the pages are only placeholders for an XFA form. */
  readonly isXfaOnly: boolean;
}

export interface FileSource {
  /** The file from its `%PDF-` header onwards. The view must span its entire `ArrayBuffer`. */
  readonly bytes: Uint8Array;
  readonly password: string | undefined;
}

export function parsePdfFile(source: FileSource, strategy: XrefStrategy): PdfFile {
  const xref = parseXref(source.bytes, source.password, strategy);
  const acroForm = getDict(xref.root, 'AcroForm');
  const isFillable = hasInputFields(acroForm, 'Fields');
  const structureRoot = tryFetchDict(xref, xref.root.getRaw('StructTreeRoot'));
  return {
    source,
    pages: collectPages(xref, strategy === 'scan'),
    resourceCache: new ResourceCache(xref),
    layers: new OptionalContent(xref.root),
    structureTree: structureRoot && new StructureTree(structureRoot),
    isFillable,
    isXfaOnly: !isFillable && acroForm.has('XFA') && xref.root.get('NeedsRendering') === true,
  };
}

function hasInputFields(parent: Dict, key: string, visited = new Set<Dict>()): boolean {
  return getItems(parent, key).some((item) => {
    const field = toDict(item);
    if (!field || visited.has(field)) return false;
    visited.add(field);
    return field.has('FT') ? getName(field, 'FT') !== 'Sig' : hasInputFields(field, 'Kids', visited);
  });
}
