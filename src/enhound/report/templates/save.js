// Saving any picture as SVG, or as PNG at 300 dots an inch.
{
  const SCALE = 300 / 96;
  const STYLES = ["fill", "stroke", "stroke-width", "stroke-dasharray", "font-family", "font-size", "font-weight", "font-style"];

  const download = (blob, name) => {
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };

  const bytesOf = (image) => Uint8Array.from(atob(image.src.split(",")[1]), (letter) => letter.charCodeAt(0));

  // The locus takes its look from the page's styles, so the file needs its own copy of them.
  const standalone = (drawing) => {
    const copy = drawing.cloneNode(true), { width, height } = drawing.viewBox.baseVal;
    const [shown, copied] = [drawing, copy].map((root) => [root, ...root.querySelectorAll("*")]);
    shown.forEach((element, number) => {
      const style = getComputedStyle(element);
      for (const name of STYLES) copied[number].setAttribute(name, style.getPropertyValue(name));
      copied[number].removeAttribute("href");
    });
    copy.setAttribute("width", width);
    copy.setAttribute("height", height);
    return new TextEncoder().encode(new XMLSerializer().serializeToString(copy));
  };

  const asPng = async (svg) => {
    const image = new Image(), canvas = document.createElement("canvas");
    image.src = `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(svg))}`;
    await image.decode();
    [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight].map((size) => Math.round(SCALE * size));
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((done) => canvas.toBlob(done));
  };

  for (const offer of document.querySelectorAll("[data-save]")) {
    offer.hidden = false;
    for (const button of offer.querySelectorAll("button")) {
      button.onclick = async () => {
        const picture = offer.closest("figure, dialog").querySelector("img, svg");
        const svg = picture.src ? bytesOf(picture) : standalone(picture);
        const blob = button.value === "png" ? await asPng(svg) : new Blob([svg], { type: "image/svg+xml" });
        download(blob, `${offer.dataset.save}.${button.value}`);
      };
    }
  }
}
