/** How names and sizes are written in messages and files. No promise to users. */
@NullMarked
package org.cascade4j.spi.text;

import org.jspecify.annotations.NullMarked;
