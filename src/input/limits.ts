export const MB = 1024 * 1024;

/** Every limit on input, each set well above real use. docs/inputs.md states the same figures. */
export const LIMITS = {
  /** One line, or one record that spans lines. */
  recordBytes: 256 * MB,
};
