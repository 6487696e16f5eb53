/** The two variants that the figures have while there is a pin. */
export const PINNED = 'as pinned';
export const EDITED = 'your change';
