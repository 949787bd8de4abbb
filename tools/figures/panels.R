# Reads one JSON job a line from generate_panels.py, and draws its heatmaps as facets or side by side.
library(grid)
suppressPackageStartupMessages(library(ggplot2))

cells_of <- function(job, index) {
  m <- job$tables[[index]]
  data.frame(
    row = c(row(m)), column = c(col(m)), value = c(m), name = paste("Sample", index),
    down = paste("Dose", (index - 1) %/% job$cols), across = paste("Day", (index - 1) %% job$cols)
  )
}

tiles <- function(job, cells, map) {
  pad <- if (job$expand) waiver() else expansion(0)
  ggplot(cells, aes(column, row, fill = value)) + geom_tile() +
    scale_fill_gradientn(colours = hcl.colors(64, map), limits = 0:1) +
    scale_x_continuous(expand = pad) + scale_y_reverse(expand = pad) + get(paste0("theme_", job$theme))()
}

one_plot <- function(job, index) {
  if (job$layout == "ggplots") return(ggplotGrob(tiles(job, cells_of(job, index), job$maps[[index]])))
  m <- job$tables[[index]]
  dimnames(m) <- list(paste0("g", seq_len(nrow(m))), paste0("s", seq_len(ncol(m))))
  pheatmap::pheatmap(m, hcl.colors(100, job$maps[[index]]), breaks = seq(-1e-9, 1 + 1e-9, length.out = 101),
    cluster_rows = FALSE, cluster_cols = FALSE, main = if (job$expand) paste("Sample", index) else NA, silent = TRUE
  )$gtable
}

draw <- function(job) {
  indices <- seq_along(job$tables)
  if (startsWith(job$layout, "facet")) {
    facets <- if (job$layout == "facet-wrap") facet_wrap(~name, ncol = job$cols) else facet_grid(down ~ across)
    return(print(tiles(job, do.call(rbind, lapply(indices, cells_of, job = job)), job$maps[[1]]) + facets))
  }
  device <- dev.cur()
  plots <- lapply(indices, one_plot, job = job)
  dev.set(device) # pheatmap opens and closes a device of its own
  pushViewport(viewport(width = 0.96, height = 0.96, layout = grid.layout(job$rows, job$cols)))
  for (index in indices) {
    pushViewport(viewport(layout.pos.row = (index - 1) %/% job$cols + 1, layout.pos.col = (index - 1) %% job$cols + 1))
    grid.draw(plots[[index]])
    popViewport()
  }
}

jobs <- file("stdin", "r")
for (line in readLines(jobs)) {
  job <- jsonlite::fromJSON(line, simplifyVector = FALSE)
  job$tables <- lapply(job$tables, function(rows) do.call(rbind, lapply(rows, unlist)))
  png(job$path, 3.6 * job$cols, 3.1 * job$rows, "in", res = job$dpi, type = "cairo")
  draw(job)
  graphics.off()
}
