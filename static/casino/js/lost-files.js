/**
 * A browser never asks again for a file that the network dropped, so this loads the page again.
 * Not a module: it listens before the others are fetched, and an import could be lost too.
 */
(() => {
  const ASK_EVERY = 1500;
  const MOST_RELOADS = 3; // in a row, or a file that is really missing would never let the page rest
  const { src, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const reloads = history.state?.reloads ?? 0;
  /** @type {Set<string>} the tags of the elements whose files did not come */
  const lost = new Set();
  let mayReload = "mayReload" in dataset && reloads < MOST_RELOADS;

  /** @type {(name: string) => string} */
  const wordsOf = (name) =>
    /** @type {HTMLMetaElement} */ (document.querySelector(`meta[name=${name}]`)).content;

  /** Styled here, since a style sheet may be what was lost. */
  function tell() {
    const [notice, button] = ["p", "button"].map((tag) => document.createElement(tag));
    notice.className = "lost-files";
    notice.setAttribute("role", "alert");
    notice.style.cssText =
      "position: relative; z-index: 200; margin: 0; padding: 8px 16px; " +
      "background: #f7f1e1; color: #1c1710; font: bold 16px/1.4 sans-serif; text-align: center";
    // Without its styles a page shows what they hide, such as that play is over.
    if (lost.has("link") && mayReload) {
      notice.style.cssText += "position: fixed; inset: 0; padding-top: 35vh";
    }
    button.textContent = wordsOf("load-again");
    button.style.cssText =
      "min-height: 44px; margin: 4px; padding: 0 16px; border: 0; border-radius: 8px; " +
      "background: #1c1710; color: #f7f1e1; font: inherit; cursor: pointer";
    button.addEventListener("click", () => location.reload());
    notice.append(wordsOf("lost-files"), " ", button);
    document.body.prepend(notice);
  }

  /** Without the casino, a reload would leave only the browser's own error page. */
  async function reloadIfReachable() {
    if (!mayReload) return;
    const answer = await fetch(src, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (!answer?.ok || !mayReload) return;
    mayReload = false;
    history.replaceState({ reloads: reloads + 1 }, "");
    location.reload();
  }

  /** @param {Event} event */
  function noteLoss({ target }) {
    if (target instanceof Element) lost.add(target.localName);
  }

  addEventListener("error", noteLoss, true);
  addEventListener("input", () => (mayReload = false));
  addEventListener("load", () => {
    if (lost.size > 0) {
      tell();
      setInterval(reloadIfReachable, ASK_EVERY);
    } else if (reloads > 0) {
      history.replaceState(null, "");
    }
  });
})();
