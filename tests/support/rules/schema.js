// Shapes for NBT, after the game's codecs. A shape takes a plain value and the game, and returns what is wrong with it.
import { bare } from '../protocol/game-data.js';

const expecting = (what, accepts) => (value) =>
  accepts(value) ? undefined : `: expected ${what}, found ${JSON.stringify(value)?.slice(0, 80)}`;

export const isCompound = (value) => typeof value === 'object' && !Array.isArray(value);

export const anything = () => undefined;
export const compound = expecting('a compound', isCompound);
export const string = expecting('a string', (value) => typeof value === 'string');
export const boolean = expecting('a boolean', (value) => ['number', 'boolean'].includes(typeof value));
export const identifier = matching(/^(?!\.\.:)([a-z0-9_.-]*:)?[a-z0-9_./-]*$/, 'an identifier');

export function matching(pattern, what) {
  return expecting(what, (value) => typeof value === 'string' && pattern.test(value));
}

export function number(min = -Infinity, max = Infinity) {
  const accepts = (value) => typeof value === 'number' && value >= min && value <= max;
  return expecting(`a number from ${min} to ${max}`, accepts);
}

export function oneOf(...names) {
  return expecting(`one of ${names.join(', ')}`, (value) => names.includes(value));
}

export function list(element, { nonEmpty = false } = {}) {
  return (value, game) => {
    if (!Array.isArray(value)) return ': expected a list';
    if (nonEmpty && value.length === 0) return ': the list is empty';
    return firstProblem(value.map((item, index) => [`[${index}]`, element(item, game)]));
  };
}

export function oneOrList(element) {
  return (value, game) => (Array.isArray(value) ? list(element) : element)(value, game);
}

/** A compound. A key that ends in `?` is optional; `rule` sees the whole once every field is valid. */
export function record(fields, rule = anything) {
  return (value, game) => {
    if (!isCompound(value)) return compound(value);
    const problems = Object.entries(fields).map(([declared, shape]) => {
      const key = declared.replace(/\?$/, '');
      if (value[key] !== undefined) return [`.${key}`, shape(value[key], game)];
      return [`.${key}`, key === declared ? ': missing' : undefined];
    });
    return firstProblem(problems) ?? firstProblem([[': ', rule(value)]]);
  };
}

/** A compound whose field `key` picks its shape. */
export function dispatch(key, shapes) {
  return (value, game) => {
    const kind = typeof value[key] === 'string' ? bare(value[key]) : undefined;
    return Object.hasOwn(shapes, kind)
      ? shapes[kind](value, game)
      : record({ [key]: oneOf(...Object.keys(shapes)) })(value);
  };
}

export function all(...shapes) {
  return (value, game) => shapes.reduce((problem, shape) => problem ?? shape(value, game), undefined);
}

export function either(first, second) {
  return (value, game) => first(value, game) && second(value, game);
}

function firstProblem(problems) {
  return problems.find(([, problem]) => problem)?.join('');
}
