export const reviewCalls = {};

export const reviewQueries = {};
