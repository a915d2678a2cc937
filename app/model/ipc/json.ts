/** Electron copies objects into the page one by one, which for thousands of them takes far longer than JSON. */
export type Json<Value> = string & { readonly holds?: Value };

export const toMessageJson = <Value>(value: Value): Json<Value> => JSON.stringify(value);
export const fromJson = <Value>(json: Json<Value>): Value => JSON.parse(json) as Value;
