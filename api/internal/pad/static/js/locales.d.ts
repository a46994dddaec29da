// The server makes locales.js of the catalogues in locales/, by their languages' tags.
declare const catalogues: Record<string, Catalogue>;
export default catalogues;
