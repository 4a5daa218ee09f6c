// A session's reply as it travels: lines of text, compressed.

/** @param {BufferSource} packed @returns {Promise<Reply>} */
export async function unpacked(packed) {
  const inflated = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const [head, ...frames] = (await new Response(inflated).text()).split("\n");
  return { ...JSON.parse(head), frames };
}
