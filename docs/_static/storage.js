// What a page keeps across a reload. A browser that refuses to store anything just forgets.
const storage = (() => {
  // A page's translations share its game, so a key has the path of the English page.
  const folders = location.pathname.split("/");
  if (PAGE_LANGUAGE !== "en") folders.splice(-2, 1);
  const keyOf = (name) => `${folders.join("/")} ${name}`;

  return {
    // A damaged value comes back as its text, so that the page can say so.
    read(name) {
      let text = null;
      try {
        text = localStorage.getItem(keyOf(name));
        return JSON.parse(text);
      } catch {
        return text;
      }
    },

    // Returns whether the browser stored it.
    write(name, value) {
      try {
        localStorage.setItem(keyOf(name), JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },

    // Calls the listener whenever another tab has changed this value.
    watch(name, listener) {
      addEventListener("storage", ({ key }) => {
        if (key === keyOf(name)) listener();
      });
    },
  };
})();
