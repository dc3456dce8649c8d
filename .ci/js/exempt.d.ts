// Scripts from before these checks. They are not checked, and what they export has no type.
declare module "*/alerts.js";
declare module "*/box.js";
declare module "*/dom.js";
declare module "*/guest.js";
declare module "*/host-acts.js";
declare module "*/host-new.js";
declare module "*/host-past.js";
declare module "*/host-tonight.js";
declare module "*/host.js";
declare module "*/outbox.js";
declare module "*/parts.js";
declare module "*/result.js";
declare module "*/table-play.js";
declare module "*/table.js";
declare module "*/tv.js";
declare module "*/words.js";
