// Pictures that are made on request, each with its progress. Photos are sent once chosen.

import { all, element } from "./live.js";
import { asData, request } from "./slow.js";

async function show(picture) {
  try {
    const { blob } = await request(picture.dataset.src, "Drawing…", { holder: picture.parentElement });
    Object.assign(picture, { src: await asData(blob), hidden: false });
  } catch (error) {
    picture.replaceWith(element("p", {}, error.message));
  }
}

// So that the same photo can be tried again.
addEventListener("click", ({ target }) => target.type === "file" && target.form.reset());
addEventListener("change", ({ target }) => target.files?.length && target.form.querySelector("button").click());

// One at a time, since a browser makes only a few connections, and a tap may need one.
(async () => {
  for (const picture of all("img[data-src]")) await show(picture);
})();
