/** What a run tells of itself as it grows, and what lets it go on after a pause. No promise to users. */
@NullMarked
package org.cascade4j.spi.growth;

import org.jspecify.annotations.NullMarked;
