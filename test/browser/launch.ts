/** Debian's browsers, with their background networking off. They resolve no names, so they reach only 127.0.0.1. */
import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";

const pathOf = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

const OFF_IN_CHROMIUM = ["gpu", "quic", "background-networking", "component-update", "sync", "domain-reliability"];
const OFF_IN_FIREFOX = [
  "app.normandy.enabled",
  "browser.region.update.enabled",
  "browser.safebrowsing.downloads.enabled",
  "datareporting.healthreport.uploadEnabled",
  "dom.push.connection.enabled",
  "extensions.systemAddon.update.enabled",
  "media.gmp-manager.updateEnabled",
  "network.captive-portal-service.enabled",
  "network.connectivity-service.enabled",
];

export const BROWSERS = {
  chromium: () =>
    puppeteer.launch({
      executablePath: pathOf("chromium"),
      args: [
        ...OFF_IN_CHROMIUM.map((name) => `--disable-${name}`),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        // Chromium's sandbox does not start as root, which CI is.
        "--no-sandbox",
      ],
    }),
  firefox: () =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: pathOf("firefox-esr"),
      extraPrefsFirefox: {
        ...Object.fromEntries(OFF_IN_FIREFOX.map((name) => [name, false])),
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "network.trr.mode": 5,
      },
    }),
};
