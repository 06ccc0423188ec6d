export interface FileWithPath {
  readonly file: File;
  /** The file's name, preceded by its directories from the dropped one on. */
  readonly path: string;
}

export const toFileWithPath = (file: File): FileWithPath => ({ file, path: file.name });

/** Returns all dropped files, and the PDFs in the dropped directories. */
export async function getDroppedFiles({ items }: DataTransfer): Promise<FileWithPath[]> {
  // The items can be read only until the first `await`.
  const itemFiles = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return findPdfs(entry);
    const file = item.getAsFile();
    return file ? toFileWithPath(file) : [];
  });
  return (await Promise.all(itemFiles)).flat();
}

async function findPdfs(entry: FileSystemEntry): Promise<FileWithPath[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isDirectory) {
    const entries = await readAllEntries(entry as FileSystemDirectoryEntry);
    entries.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    return (await Promise.all(entries.map(findPdfs))).flat();
  }
  if (!/\.pdf$/i.test(entry.name)) return [];
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [{ file, path: entry.fullPath.slice(1) }];
}

/** Returns all entries of `directory`. `readEntries` returns at most 100 per call. */
async function readAllEntries(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, entries] = [directory.createReader(), [] as FileSystemEntry[]];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}
