/** Whether two machines behave alike on the same inputs: a proof, or a run on which they part. */
package org.covey.engine.equivalence;
