# Draws the tables that make.py sends on standard input. Their values run from 0 to 100.
library(ggplot2)
input <- file("stdin")
tables <- jsonlite::fromJSON(readLines(input, warn = FALSE), simplifyVector = FALSE)
close(input)
tables <- lapply(tables, lapply, function(rows) do.call(rbind, lapply(rows, unlist)))

draw <- function(file, width, height, plot) {
  if (endsWith(file, ".pdf")) pdf(file, width, height) else png(file, width, height, units = "in", res = 100)
  plot(tables[[file]])
  invisible(dev.off())
}

with_bars <- function(raster) function(each) {
  layout(t(seq_len(2 * length(each))), widths = rep(c(3.2, 1), length(each)))
  colours <- hcl.colors(100, "viridis")
  for (values in each) {
    par(mar = c(3, 3, 1, 1), las = 1, cex = 0.8)
    image(seq_len(ncol(values)), seq_len(nrow(values)), t(values[nrow(values):1, ]),
      col = colours, useRaster = raster, ann = FALSE)
    par(mar = c(3, 0.5, 1, 3))
    image(0:1, 0:100, t(1:100), col = colours, axes = FALSE, useRaster = raster, ann = FALSE)
    axis(4)
    box()
  }
}

in_facets <- function(geom, columns) function(each) {
  long <- function(values, panel) data.frame(x = c(col(values)), y = -c(row(values)), value = c(values), panel)
  cells <- do.call(rbind, Map(long, each, seq_along(each)))
  plot <- ggplot(cells, aes(x, y, fill = value)) + geom + scale_fill_viridis_c()
  print(if (length(each) > 1) plot + facet_wrap(~panel, ncol = columns) else plot)
}

draw("r-image.pdf", 4.5, 3.5, with_bars(FALSE))
draw("r-raster.pdf", 4.5, 3.5, with_bars(TRUE))
draw("r-two.pdf", 8, 3, with_bars(FALSE))
draw("r-pheatmap.pdf", 4, 4, function(each) pheatmap::pheatmap(each[[1]], cluster_rows = FALSE, cluster_cols = FALSE))
draw("r-tile.pdf", 4.5, 3, in_facets(geom_tile(), 1))
draw("r-facets.pdf", 7, 2.8, in_facets(geom_raster(interpolate = TRUE), 3))
draw("r-facets.png", 5.5, 4.5, in_facets(geom_tile(), 2))
