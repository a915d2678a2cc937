export const libraryCalls = {};

export interface LibraryEvents {}
