import { download } from "./files.js";
import { methods } from "./methods.js";
import { serve } from "./serve.js";

serve(self, methods(download));
