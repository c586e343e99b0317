# Call a script's function for each request. messages.py describes the format.
# All of this lives outside the global environment, which the script may fill or empty.
local(envir = new.env(parent = baseenv()), {
  script <- Sys.getenv("TWINPLANE_SCRIPT")
  requests <- Sys.getenv("TWINPLANE_REQUESTS")
  replies <- Sys.getenv("TWINPLANE_REPLIES")
  name <- sub("[.][Rr]$", "", basename(script))
  is_loaded <- FALSE

  # The pipes are opened anew each time, since the script may close all connections.
  receive <- function() {
    pipe <- file(requests, "rb", raw = TRUE)
    on.exit(close(pipe))
    read <- function(count) readBin(pipe, "double", count, endian = "little")
    read_rows <- function(rows) matrix(read(rows * header[4]), rows, header[4], byrow = TRUE)
    header <- read(5)
    if (length(header) < 5) return(NULL)
    list(seed = header[1], X_train = read_rows(header[2]), y_train = read(header[2]),
         X_test = read_rows(header[3]), coded = read(header[5]))
  }

  send <- function(reply) {
    pipe <- file(replies, "wb", raw = TRUE)
    on.exit(close(pipe))
    writeBin(as.double(c(length(reply), reply)), pipe, endian = "little")
  }

  decode <- function(coded) {
    taken <- 0
    take <- function(count) {
      taken <<- taken + count
      coded[taken - count + seq_len(count)]
    }
    item <- function(...) {
      head <- take(3)
      shaped <- function(values) if (head[2] > 1) matrix(values, head[2], byrow = TRUE) else values
      switch(head[1] + 1,
        NULL,
        shaped(take(head[2] * head[3])),
        shaped(take(head[2] * head[3]) == 1),
        `Encoding<-`(rawToChar(as.raw(take(head[3]))), "UTF-8"),
        {
          items <- lapply(seq_len(head[3]), item)
          is_text <- vapply(items, function(each) is.character(each) && length(each) == 1, NA)
          if (all(is_text)) unlist(items) else items
        },
        {
          items <- lapply(seq_len(2 * head[3]), item)
          is_key <- seq_along(items) %% 2 == 1
          structure(items[!is_key], names = as.character(items[is_key]))
        }
      )
    }
    item()
  }

  seed_generator <- function(seed) {
    set.seed(seed %% .Machine$integer.max, "default", "default", "default")
  }

  top_line <- NULL
  load_script <- function() {
    lines <- readLines(script, warn = FALSE)
    lines <- sub("^\\xef\\xbb\\xbf", "", lines, perl = TRUE, useBytes = TRUE)
    lines <- iconv(lines, if (all(validUTF8(lines))) "UTF-8" else "latin1", "UTF-8")
    code <- parse(text = lines, srcfile = srcfilecopy(script, lines), encoding = "UTF-8")
    for (k in seq_along(code)) {
      top_line <<- attr(code, "srcref")[[k]]
      eval(code[[k]], globalenv())
    }
    top_line <<- NULL
    is_loaded <<- TRUE
  }

  script_function <- function() get0(name, globalenv(), "function", inherits = FALSE)

  numbers <- function(value, what) {
    if (is.null(value)) return(matrix(0, 0, 0))
    if (is.data.frame(value) || isS4(value)) value <- as.matrix(value)
    if (is.factor(value)) value <- as.character(value)
    if (is.character(value)) {
      value[value %in% "FALSE"] <- "0"
      value[value %in% "TRUE"] <- "1"
      words <- value[is.na(suppressWarnings(as.double(value))) & !is.na(value)]
      if (length(words)) stop(sprintf("Its %s must be numbers, not '%s'.", what, words[1]))
    } else if (!(is.numeric(value) || is.logical(value)) || length(dim(value)) > 2) {
      stop(sprintf("Its %s must be a vector or matrix of numbers, not this %s.", what, class(value)[1]))
    }
    matrix(as.double(value), NROW(value), NCOL(value))
  }

  pack <- function(value) c(NROW(value), NCOL(value), value)
  pack_text <- function(text) pack(as.double(charToRaw(text)))

  answer <- function(request) {
    setwd(dirname(script))
    if (!is_loaded || is.null(script_function())) {
      seed_generator(request$seed)
      load_script()
      setwd(dirname(script))
    }
    method <- script_function()
    if (is.null(method)) {
      stop(sprintf("The file must define: %s <- function(X_train, y_train, X_test, params)", name))
    }
    X_train <- request$X_train
    y_train <- request$y_train
    X_test <- request$X_test
    params <- decode(request$coded)
    seed_generator(request$seed)
    start <- as.double(Sys.time())
    result <- method(X_train, y_train, X_test, params)
    seconds <- as.double(Sys.time()) - start
    if (!is.list(result) || (is.data.frame(result) && !"labels" %in% names(result))) {
      result <- list(labels = result)
    } else if (!"labels" %in% names(result)) {
      stop("It must return the labels, or list(labels = , scores = ).")
    }
    c(pack(0), pack(seconds), pack(numbers(result[["labels"]], "labels")),
      pack(numbers(result[["scores"]], "scores")))
  }

  failure <- function(problem, calls) {
    text <- paste(conditionMessage(problem), collapse = " ")
    cat("Error: ", text, "\n", sep = "", file = stderr())
    reply <- c(pack(1), pack_text(text))
    for (place in c(rev(lapply(calls, attr, "srcref")), list(top_line))) {
      file <- attr(place, "srcfile")$filename
      if (is.null(file)) next
      cat("    in ", file, ", line ", place[1], "\n", sep = "", file = stderr())
      reply <- c(reply, pack_text(file), pack(place[1]))
    }
    top_line <<- NULL
    reply
  }

  # The default device would leave Rplots.pdf in the script's folder.
  options(warn = 1, keep.source = TRUE, device = function(...) grDevices::pdf(NULL))
  # In place of R's own, so that the failed cell can name the line.
  refuse_to_quit <- function(...) stop("It called quit. Return the labels instead.")
  attach(list(q = refuse_to_quit, quit = refuse_to_quit), name = "twinplane", warn.conflicts = FALSE)

  # Tell which files are used, as they are, since the script may never return.
  notes <- Sys.getenv("TWINPLANE_NOTES")
  open_file <- file
  told <- character()
  tell <- function(word, paths) {
    if (!is.character(paths)) return()
    paths <- path.expand(paths[nzchar(paths)])
    lines <- paste0(word, "\t", ifelse(startsWith(paths, "/"), "", paste0(getwd(), "/")), paths)
    if (length(paths) && length(lines <- setdiff(lines, told))) {
      told <<- c(told, lines)
      journal <- open_file(notes, "a", raw = TRUE)
      on.exit(close(journal))
      writeLines(lines, journal, useBytes = TRUE)
    }
  }
  opened <- bquote(.(tell)(if (isTRUE(grepl("[wa+]", open[1]))) "wrote" else "read", description))
  invisible(utils::capture.output(suppressMessages({
    for (opener in c("file", "gzfile", "bzfile", "xzfile")) {
      trace(opener, opened, print = FALSE, where = baseenv())
    }
    trace("dyn.load", bquote(.(tell)("read", x)), print = FALSE, where = baseenv())
  })))

  while (!is.null(request <- receive())) {
    calls <- NULL
    reply <- tryCatch(
      withCallingHandlers(answer(request), error = function(problem) calls <<- sys.calls()),
      error = function(problem) failure(problem, calls)
    )
    tell("folder", find.package(loadedNamespaces(), quiet = TRUE))
    flush(stdout())
    send(reply)
  }
})
