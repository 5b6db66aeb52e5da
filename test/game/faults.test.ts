/** Outside test/engine, so it runs on the build that users get. */
import { testFaults } from "../engine/faults.js";

testFaults();
