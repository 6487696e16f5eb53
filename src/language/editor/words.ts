/** The words of the language that stand inside a line. */
export const OPERATOR_WORDS = ['and', 'or', 'not', 'if', 'then', 'else', 'in', 'mod', 'where', 'by'];
