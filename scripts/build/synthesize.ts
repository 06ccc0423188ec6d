import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, Stack } from 'aws-cdk-lib';
import cdk from '../../cdk.json' with { type: 'json' };
import { Sheetlift } from '../../lib/infra/index.ts';
import type { Template } from '../../lib/local/read-template.ts';

/**
 * Returns the template that `cdk deploy` would use, except that each function's metadata contains the directory of its
 * bundle.
 */
export function synthesizeTemplate(
  addService: (stack: Stack) => unknown = (stack) => new Sheetlift(stack, 'Service'),
): Template {
  using tempDirectory = mkdtempDisposableSync(join(tmpdir(), 'sheetlift-template-'));
  const context = { ...cdk.context, 'aws:cdk:enable-asset-metadata': true, 'aws:cdk:disable-asset-staging': true };
  const app = new App({ outdir: tempDirectory.path, context });
  const stack = new Stack(app, 'Sheetlift');
  addService(stack);
  return app.synth().getStackByName(stack.stackName).template;
}
