/** The scripts of the pages that an LMS opens: its picker, and its registration. */

/** @type {HTMLFormElement | null} */
const returning = document.querySelector("form[data-send-at-once]");
returning?.submit();

document.querySelector("[data-close-registration]")?.addEventListener("click", () => {
  // The message holds nothing private, and the LMS's page may be on any of its hosts.
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
