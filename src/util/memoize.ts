import { detach } from './text.ts';

/** Works a value out once for each object, and forgets it with the object. */
export function memoizeByObject<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

const MOST_REMEMBERED = 5000;
const LONGEST_REMEMBERED = 300;

/** Works a value out once for each short text, such as a name. What it remembers is bounded. */
export function memoizeByText<Value>(make: (text: string) => Value): (text: string) => Value {
  const made = new Map<string, Value>();
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return make(text);
    let value = made.get(text);
    if (value === undefined) {
      if (made.size === MOST_REMEMBERED) made.clear();
      const key = detach(text);
      value = make(key);
      made.set(key, value);
    }
    return value;
  };
}
