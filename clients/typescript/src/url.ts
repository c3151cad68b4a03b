/** Refuses "localhost:50051", which parses as a URL and then fails obscurely. */
export function httpUrl(url: string): string {
  if (!/^https?:\/\//.test(url)) {
    throw new TypeError(`the address must start with http:// or https://, and is ${url}`);
  }
  return url;
}
