// pdf.js needs `Math.sumPrecise` for AES-256 passwords, and Node 26 lacks it.
import 'core-js/modules/es.math.sum-precise.js';
import { core } from './load-core.ts';

core.setVerbosityLevel(0);
core.PDFFunctionFactory.setOptions({ useWasm: false });

export { core };
