// Change a live page to match a fresh one, keeping its nodes, so that focus and typing survive.
// Only attributes are copied: a box takes a new default, and keeps whatever was typed over it.
// What has been unfolded stays open. An element with `data-keep` is a script's, and is left alone.

const idOf = (node) => node?.getAttribute?.("id") ?? "";
// What a node must share with its replacement. A wrapper goes by the first id inside it.
const keyOf = (node) => idOf(node) || idOf(node.querySelector?.("[id]"));
const kindOf = (node) => `${node.nodeName}${idOf(node) ? "#" : " "}${keyOf(node)}`;

export function patch(root, freshRoot) {
  const focused = document.activeElement;
  const freshFocused = freshRoot.ownerDocument.getElementById(idOf(focused));
  const unused = new Map([...root.querySelectorAll("[id]")].map((each) => [kindOf(each), each]));

  function update(old, fresh) {
    if (old.hasAttribute?.("data-keep") || old.isEqualNode(fresh)) return;
    if (!old.attributes) return void (old.nodeValue = fresh.nodeValue);
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    updateChildren(old, fresh);
  }

  // The first node of its kind from `next` on. Those before it go, so some may not be passed over.
  function ahead(next, fresh, wanted) {
    const [kind, keyed] = [kindOf(fresh), keyOf(fresh)];
    for (let node = next; node; node = node.nextSibling) {
      const wrapsFocus = node.contains(focused) && fresh.contains(freshFocused) && idOf(node) === idOf(fresh);
      if (kindOf(node) === kind || (wrapsFocus && node.nodeName === fresh.nodeName)) return node;
      if (node.attributes && wanted.has(kindOf(node)) && (!keyed || node.contains(focused))) return null;
    }
  }

  function updateChildren(parent, freshParent) {
    const wanted = new Set([...freshParent.childNodes].map(kindOf));
    let next = parent.firstChild;
    const dropUntil = (end) => {
      while (next !== end) {
        const stale = next;
        next = next.nextSibling;
        stale.remove();
      }
    };
    for (const fresh of freshParent.childNodes) {
      const inPlace = ahead(next, fresh, wanted);
      const old = inPlace ?? (idOf(fresh) && unused.get(kindOf(fresh)));
      if (idOf(fresh)) unused.delete(kindOf(fresh));
      if (inPlace) dropUntil(inPlace);
      const node = inPlace ?? parent.insertBefore(old || document.importNode(fresh), next);
      if (old) update(node, fresh);
      else updateChildren(node, fresh);
      next = node.nextSibling;
    }
    dropUntil(null);
  }

  update(root, freshRoot);
  if (document.activeElement !== focused) focused?.focus({ preventScroll: true }); // It was moved.
}
