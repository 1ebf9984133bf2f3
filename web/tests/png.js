/** A PNG file's colours as 0xRRGGBB, row by row. The browser decodes it. */
export async function pixelsOfPng(page, file) {
  return await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const view = new DataView(context.getImageData(0, 0, image.width, image.height).data.buffer);
      return Array.from({ length: view.byteLength / 4 }, (_, at) => view.getUint32(at * 4) >>> 8);
    },
    [...file],
  );
}
