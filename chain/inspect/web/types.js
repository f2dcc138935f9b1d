// The server's replies. Numbers that may pass 2^53 come as decimal strings.

/** @typedef {{name: string, address: string, balance: string, isProgram: boolean}} Account */
/** @typedef {{id: string, height: string}} Snapshot */
/** @typedef {{from: string, to: string, message?: string, value?: string}} Call */
/** @typedef {{error?: string, stack?: string}} Failure */
/** @typedef {Failure & {answer?: string}} Answer */
/** @typedef {Call & {id: string, due: string, blocks: string, gasLimit: string, key?: string}} Timer */
/** @typedef {{name: string, key?: string, value: string}} Slot */
/** @typedef {{blocks: string, messages: number, stopped: boolean}} Advanced */

/**
 * @typedef {object} State
 * @property {string} instance differs for each inspector
 * @property {string} revision
 * @property {string} height
 * @property {string} time
 * @property {number} blockSeconds
 * @property {string} minted
 * @property {string} fees
 * @property {string} held
 * @property {Account[]} accounts
 * @property {Account[]} programs
 * @property {number} programCount of which programs may list only the first
 * @property {Snapshot[]} snapshots
 */

/**
 * @typedef {object} Outcome
 * @property {string} id
 * @property {string} height
 * @property {string} [reply]
 * @property {string} gasUsed
 * @property {string} gasReserved
 * @property {string} fee
 * @property {string[]} [events]
 * @property {Receipt[]} [children]
 * @property {number} [omitted]
 */
/** @typedef {Call & Failure & Outcome} Receipt */

/**
 * @template Item
 * @typedef {{total: number, offset: number, limit: number, items: Item[]}} Page
 */

/** @typedef {"integer" | "string" | "amount" | "address" | "time" | "duration" | "text" | "bytes"} TextKind */
/**
 * @typedef {{type: string, name?: string, length?: number} & (
 *   {kind: TextKind} | {kind: "bool"} | {kind: "struct", fields?: Shape[]} | {kind: "array" | "slice" | "pointer", elem: Shape}
 * )} Shape
 */
/** @typedef {{name: string, payable: boolean, selfOnly: boolean, args: Shape}} Form */
/** @typedef {{messages: Form[], queries: Form[]}} Forms */

export {};
