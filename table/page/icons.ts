/** Stands in for the whole set of icons, which the table asks for by the name of its package. */
import { unpacked } from "./packed";

export default unpacked("icons");
