// A browser never reloads a file by itself, so keep loading this one as an image over the old.
const root = document.documentElement;
const file = location.href.split(/[?#]/)[0];
let shown;
function follow() {
  const next = document.createElementNS(root.namespaceURI, "image");
  next.setAttribute("width", "100%");
  next.setAttribute("height", "100%");
  next.style.opacity = 0;
  next.onload = next.onerror = (event) => {
    if (event.type === "load") {
      next.style.opacity = 1;
      shown?.remove();
      shown = next;
    } else {
      next.remove();
    }
    setTimeout(follow, 250);
  };
  next.setAttribute("href", file + "?" + Date.now());
  root.appendChild(next);
}
root.style.cssText = "width: 100%; height: 100%; background: #1a1a1a";
follow();
