/** On 32-bit integers, wrapping round. Only lowering writes these, and `shiftDown` and `mask` take a constant. */
type BitOp = 'plus32' | 'times32' | 'xor' | 'shiftDown' | 'mask';
export type BinaryOp = BitOp | '+' | '-' | '*' | '/' | 'min' | 'max' | '==' | '<' | '<=' | 'and' | 'or';
/** `tidy` is the function of that name in `dice/arithmetic.ts`. */
export type UnaryOp = 'not' | 'floor' | 'round' | 'tidy';
