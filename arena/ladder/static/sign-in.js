// Signs the browser in, by the key in a link or in the form.
import { ROOT, attempt, byId, post, withKey } from "./posting.js";

const WRONG = "That key is wrong, or has been renewed. Ask the organiser for a new link.";

async function signIn(typed) {
  const headers = withKey(typed.split("#").pop().trim()); // a whole link will do
  const signedIn = await attempt(byId("sign-in"), async () => {
    const answer = await post("api/sign-in", { headers });
    return answer.status === 401 ? { error: WRONG } : answer;
  });
  if (signedIn) location.replace(new URL("me.html", ROOT));
}

function signInByLink() {
  const key = location.hash;
  if (!key) return;
  history.replaceState(null, "", location.pathname);
  signIn(key);
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(byId("key").value);
});
addEventListener("hashchange", signInByLink);
signInByLink();
