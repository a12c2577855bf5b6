/** Reads Excel workbooks, through fastexcel. */
@NullMarked
package org.cascade4j.xlsx.internal;

import org.jspecify.annotations.NullMarked;
