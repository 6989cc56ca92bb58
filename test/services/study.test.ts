import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { FINAL_SHOTS } from "../../src/apps/web/study/odds.ts";
import { analyzeScene, inThreadRunner, type SceneInput } from "../../src/browser.ts";
import { button, type Colour, findBlueBall, PATIENCE, patchesOf, savedScene, textOf, useTable } from "./table-page.ts";

const open = useTable();

const POT: SceneInput = {
  balls: [
    { id: "cue", x: 1.5, y: 0.55 },
    { id: "2", x: 2.1, y: 0.95 },
  ],
  shot: { speed: 2, aim: { ball: "2", pocket: "top-right" } },
  noise: "amateur",
  goal: { pot: "2" },
};

/** Waits for the figure that the library gives in Node for the position on show, and returns it. */
async function settledOdds(page: Page) {
  const { probability } = await analyzeScene(await savedScene(page), { shots: FINAL_SHOTS }, inThreadRunner());
  await textOf(page, "#chance").toBe(`${(100 * probability).toFixed(1)}%`);
  return probability;
}

test("the odds are the library's, and change with the skill, the goal and a dragged ball", async () => {
  const page = await open(POT, { viewport: { width: 900, height: 520 } });
  await button(page, "Above").click();
  await button(page, "Study").click();
  const amateur = await settledOdds(page);
  const made: Colour = [
    [115, 140],
    [200, 215],
    [245, 255],
  ];
  await expect.poll(() => patchesOf(page, made, 1), { timeout: PATIENCE, interval: 500 }).not.toEqual([]);

  await page.getByLabel("Skill").selectOption("Professional");
  const professional = await settledOdds(page);
  expect(professional).toBeGreaterThan(amateur + 0.1);

  await page.locator("#study").getByLabel("Pocket").selectOption("Bottom-left");
  // A lapse can fluke it there.
  expect(await settledOdds(page)).toBeLessThan(0.001);
  await page.locator("#study").getByLabel("Pocket").selectOption("Top-right");
  await textOf(page, "#chance").not.toBe("0.0%");

  const ball = await findBlueBall(page);
  await page.mouse.move(ball.x, ball.y);
  await page.mouse.down();
  await page.mouse.move(ball.x, ball.y + 30, { steps: 3 });
  await page.mouse.up();
  expect(await settledOdds(page)).toBeLessThan(professional - 0.5);
  const [x, y] = (await savedScene(page)).world.balls[1].position;
  expect(x).toBeCloseTo(2.1, 2);
  expect(y).toBeLessThan(0.9);
  expect(page.workers().length).toBeGreaterThan(0);
});

test("the suggested shot is set up, and goes in far more often", async () => {
  const page = await open({ ...POT, noise: "professional", shot: { speed: 2, angleDeg: 180 } });
  await button(page, "Study").click();
  expect(await settledOdds(page)).toBeLessThan(0.1);
  await button(page, "Suggest a shot").click();
  await page.getByLabel("Suggested shots").getByRole("button").first().waitFor();
  expect(await settledOdds(page)).toBeGreaterThan(0.9);
});

test("balls are added, placed by number and removed, and an impossible place is explained", async () => {
  const page = await open(POT);
  await button(page, "Study").click();
  await button(page, "Add balls").click();
  await button(page, "Ball 1").click();
  const type = async (label: string, value: string) => {
    await page.getByLabel(label).fill(value);
    await page.getByLabel(label).press("Enter");
  };
  await type("x, m", "0.4");
  await type("y, m", "150");
  await textOf(page, "#notice-text").toMatch(/^The 1 cannot go at \(0.400, 150.000\): that is off the table/);
  await page.keyboard.press("Escape");
  expect((await savedScene(page)).input.balls[2]).toEqual({ id: "1", x: 0.4, y: 0.635 });

  await page.locator("#ball").selectOption("2");
  await button(page, "Remove this ball").click();
  expect(await page.evaluate(() => document.activeElement.id)).toBe("table");
  const { ids, goal } = await savedScene(page);
  expect(ids).toEqual(["cue", "1"]);
  expect(goal).toEqual({ potAny: "object-balls" });
});
