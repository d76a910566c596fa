// What the desk remembers in the browser, and what the server said of itself.

function memory(storage) {
  return {
    get: (name, fallback) => JSON.parse(storage.getItem(`keywright.${name}`)) ?? fallback,
    set: (name, value) => storage.setItem(`keywright.${name}`, JSON.stringify(value)),
    forget: (name) => storage.removeItem(`keywright.${name}`),
  };
}

/** Kept from day to day. */
export const preferences = memory(localStorage);
/** Kept until the tab is closed. */
export const scratch = memory(sessionStorage);

/** Where the desk of a project is. */
export const addressOf = (project) => `?${new URLSearchParams({ project })}${location.hash}`;

export const session = {
  project: "",
  projects: [],

  begin(overview) {
    const asked = new URLSearchParams(location.search).get("project");
    Object.assign(this, overview);
    this.project = asked || this.projects[0];
  },

  /** A name for something remembered of this model alone. */
  own(name) {
    return `${this.project}/${name}`;
  },
};
