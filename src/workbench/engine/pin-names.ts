/** The two variants that the figures have while there is a pin. */
export const PINNED = 'pinned';
export const EDITED = 'now';
