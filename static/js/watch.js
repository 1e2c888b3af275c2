// The players' view: the server pushes each new view down the stream.
import { follow } from "./follow.js";
import { parse } from "./morph.js";
import { show } from "./show.js";

follow({ onView: (html) => show(parse(html).getElementById("live")) });
