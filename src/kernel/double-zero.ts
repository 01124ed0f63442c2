/**
 * The first value of a hot field that will hold fractions or large numbers. V8 stores a field that
 * starts at 0 as a small integer, and throws away all the code that uses its class on the first
 * value that is not. -0 counts as 0 but is a double from the start; it halved our compile time.
 */
export const DOUBLE_ZERO: number = -0;
