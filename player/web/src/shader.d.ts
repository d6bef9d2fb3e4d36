/** The GLSL that every host draws with. The module is written when the package is built. */
declare const shader: string;
export default shader;
