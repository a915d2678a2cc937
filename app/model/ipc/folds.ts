export const foldQueries = {};
