// motefx is linked from the folder above, and must use this folder's PixiJS.
export default { resolve: { dedupe: ["pixi.js"] } };
