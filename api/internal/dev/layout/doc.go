// Package layout has only tests. They hold the whole project's source to its
// rules: where messages stand, and which package may import which.
package layout
