const timeToSave = 60_000;

/**
 * Hands the user a file.
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), timeToSave);
}
