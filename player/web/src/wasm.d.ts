/** The player, deflated and in base64. The module is written when the package is built. */
declare const wasm: string;
export default wasm;
