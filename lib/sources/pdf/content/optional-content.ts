import { getDict, getItems, getName, resolveItems, toDict, toName } from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';

/** Real visibility expressions nest only a few levels deep. A recursive one never terminates. */
const MAX_EXPRESSION_DEPTH = 8;

/** A document's layers (optional content groups) in their default configuration. */
export class OptionalContent {
  readonly #enabledLayers: ReadonlySet<unknown>;
  readonly #disabledLayers: ReadonlySet<unknown>;
  readonly #isOffByDefault: boolean;

  constructor(catalog: Dict) {
    const configuration = getDict(getDict(catalog, 'OCProperties'), 'D');
    this.#enabledLayers = new Set(getItems(configuration, 'ON'));
    this.#disabledLayers = new Set(getItems(configuration, 'OFF'));
    this.#isOffByDefault = getName(configuration, 'BaseState') === 'OFF';
  }

  /** `entry` is an optional content group or a membership dictionary. Returns true for any other value. */
  isVisible(entry: unknown): boolean {
    const dict = toDict(entry);
    if (!dict) return true;
    if (!dict.has('OCGs') && !dict.has('VE')) return this.#isLayerOn(dict);
    if (dict.has('VE')) return this.#evaluateExpression(dict.get('VE'), dict, 0);
    const states = getItems(dict, 'OCGs').flatMap((item) => (toDict(item) ? [this.#isLayerOn(item as Dict)] : []));
    const policy = getName(dict, 'P') ?? 'AnyOn';
    const expectedState = policy.endsWith('On');
    return (
      states.length === 0 ||
      (policy.startsWith('All') ? !states.includes(!expectedState) : states.includes(expectedState))
    );
  }

  #isLayerOn(layer: Dict): boolean {
    if (this.#disabledLayers.has(layer) || getName(getDict(getDict(layer, 'Usage'), 'View'), 'ViewState') === 'OFF')
      return false;
    return !this.#isOffByDefault || this.#enabledLayers.has(layer);
  }

  #evaluateExpression(expression: unknown, owner: Dict, depth: number): boolean {
    const layer = toDict(expression);
    if (layer) return this.#isLayerOn(layer);
    if (depth > MAX_EXPRESSION_DEPTH) return true;
    const [operator, ...operands] = resolveItems(expression, owner);
    const evaluateOperand = (operand: unknown): boolean => this.#evaluateExpression(operand, owner, depth + 1);
    if (toName(operator) === 'Not') return !evaluateOperand(operands[0]);
    return toName(operator) === 'Or' ? operands.some(evaluateOperand) : operands.every(evaluateOperand);
  }
}
