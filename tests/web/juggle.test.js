// The juggling room, used as a visitor would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, picture, press, sees, visit } from "./harness.js";

test("juggling: a trick moves, and a collision is explained", async (t) => {
  const page = await visit(t, "#/juggle");
  await press(page, "Mills Mess");
  await sees(page, ".answer", "Mills Mess");
  assert.match(await picture(page), /<animate/);
  await enter(page, "Pattern", "543");
  await sees(page, ".field:has([aria-invalid=true]) .error", "beat");
});
