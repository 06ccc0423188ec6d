import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';

export interface LoadedBundle<Exports> {
  readonly exports: Exports;
  /** Saves the bytecode, unless it is already cached. Call it late: only functions that have run have bytecode. */
  saveCodeCache(): void;
}

/** Loads the CommonJS `bundle`, reusing V8 bytecode cached by an earlier process. */
export function loadWithCodeCache<Exports>(bundle: URL): LoadedBundle<Exports> {
  const filename = fileURLToPath(bundle);
  // The path includes the modification time: V8 validates only the source length, and would accept bytecode of an
  // earlier build.
  const cachePath = `${filename}.${cachedDataVersionTag()}-${Math.floor(statSync(filename).mtimeMs)}.cache`;
  const cachedData = tryOrUndefined(() => readFileSync(cachePath));
  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, createRequire(filename), filename, dirname(filename));

  let isSaved = script.cachedDataRejected === false;
  const saveCodeCache = (): void => {
    if (isSaved) return;
    isSaved = true;
    tryOrUndefined(() => {
      const tempPath = `${cachePath}.${Math.random()}.cache`;
      writeFileSync(tempPath, '');
      writeFileSync(tempPath, script.createCachedData());
      renameSync(tempPath, cachePath);
    });
  };
  return { exports: module.exports as Exports, saveCodeCache };
}

/**
 * Returns the result of `action`, or undefined if it throws. A missing cache or a read-only directory (as on Lambda)
 * only slows startup.
 */
function tryOrUndefined<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
