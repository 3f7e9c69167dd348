// Plays a round against a bot, and loses no move on a bad network. The client guide says how to
// generate the models that it imports. It blocks, so run it off an app's main thread.

import com.google.gson.JsonObject
import java.io.IOException
import java.util.UUID
import java.util.concurrent.LinkedBlockingQueue
import java.util.concurrent.TimeUnit
import kotlin.system.exitProcess
import okhttp3.*
import org.openapitools.client.infrastructure.Serializer.gson
import org.openapitools.client.models.*

val http: OkHttpClient = OkHttpClient.Builder().pingInterval(15, TimeUnit.SECONDS).build()

class Refusal(val problem: Problem) : Exception("${problem.code}: ${problem.detail}")

fun isTemporary(status: Int) = status == 429 || status >= 500

/** Runs [action] until the network lets it finish, and waits longer after each failure. */
fun <T> retrying(action: () -> T): T {
    for (failures in 0..7) {
        try {
            return action()
        } catch (_: IOException) {
            Thread.sleep(250L shl failures)
        }
    }
    return action()
}

class Api(val url: String, val token: String? = null) {
    /** Sends a GET, or with a [body] a POST. Every try has the same key, so only one takes effect. */
    fun <T> call(path: String, body: Any?, answer: Class<T>): T {
        val request = Request.Builder().url("$url/api/v1$path")
        if (token != null) request.header("Authorization", "Bearer $token")
        if (body != null) {
            request.header("Idempotency-Key", UUID.randomUUID().toString())
            request.post(RequestBody.create(null, gson.toJson(body)))
        }
        return retrying {
            http.newCall(request.build()).execute().use { response ->
                val text = response.peekBody(Long.MAX_VALUE).string()
                if (response.isSuccessful) return@retrying gson.fromJson(text, answer)
                if (response.header("Content-Type") == "application/problem+json") {
                    val problem = gson.fromJson(text, Problem::class.java)
                    if (!isTemporary(problem.status)) throw Refusal(problem)
                }
                Thread.sleep(1000 * (response.header("Retry-After")?.toLongOrNull() ?: 0))
                throw IOException(text)
            }
        }
    }
}

/** One connection to the socket. [next] throws once it has broken. */
class Link(url: String) : WebSocketListener(), AutoCloseable {
    private val frames = LinkedBlockingQueue<Result<String>>()
    private val socket = http.newWebSocket(Request.Builder().url("$url/api/v1/socket").build(), this)

    fun send(action: String, vararg fields: Pair<String, Any?>) =
        socket.send(gson.toJson(mapOf("action" to action, "id" to action, *fields)))

    fun next(): JsonObject = gson.fromJson(frames.take().getOrThrow(), JsonObject::class.java)

    override fun onMessage(webSocket: WebSocket, text: String) = frames.put(Result.success(text))

    override fun onClosing(webSocket: WebSocket, code: Int, reason: String) =
        frames.put(Result.failure(IOException(reason)))

    override fun onFailure(webSocket: WebSocket, t: Throwable, response: Response?) =
        frames.put(Result.failure(IOException(t)))

    override fun close() = socket.cancel()
}

class Table(val api: Api, var view: MatchView) {
    private var seen = 0
    private var movedAt = -1
    // A real app stores this, so that it survives a restart.
    private var unanswered: Pair<Move, String>? = null

    fun play() {
        while (view.endedAt == null) retrying { Link(api.url).use(::follow) }
    }

    /** Follows the match until it ends, or until a link that has brought news breaks. */
    private fun follow(link: Link) {
        val before = seen
        link.send("hello", "token" to api.token)
        link.send("follow", "match_id" to view.id, "after" to seen)
        sendMove(link)
        try {
            while (view.endedAt == null || seen < view.version) {
                take(link.next())
                if (unanswered == null && view.version > movedAt) {
                    movedAt = view.version
                    unanswered = choose(view)?.let { it to UUID.randomUUID().toString() }
                    sendMove(link)
                }
            }
        } catch (broken: IOException) {
            if (seen == before) throw broken
        }
    }

    private fun sendMove(link: Link) = unanswered?.let { (move, key) ->
        link.send("move", "match_id" to view.id, "move" to move, "key" to key)
    }

    private fun take(frame: JsonObject) {
        when (frame["event"].asString) {
            "match_event" -> tell(gson.fromJson(frame["data"], Event::class.java))
            "view" -> show(gson.fromJson(frame["data"], MatchView::class.java))
            "answer" -> takeAnswer(frame)
        }
    }

    private fun takeAnswer(frame: JsonObject) {
        val status = frame["status"].asInt
        if (isTemporary(status)) {
            Thread.sleep(1000 * (frame["retry_after"]?.asLong ?: 0))
            throw IOException("The server is busy.")
        }
        // A 409 means that the move came too late, and a newer view is on its way.
        if (status >= 400 && status != 409) {
            throw Refusal(gson.fromJson(frame["data"], Problem::class.java))
        }
        // The match ended while the link was down.
        if (status == 204) show(api.call("/matches/${view.id}", null, MatchView::class.java))
        if (frame["id"].asString != "move") return
        unanswered = null
        if (status == 200) {
            gson.fromJson(frame["data"], MoveAnswer::class.java).events.forEach(::tell)
            show(gson.fromJson(frame["data"], MatchView::class.java))
        }
    }

    private fun show(newer: MatchView) {
        if (newer.version >= view.version) view = newer
    }

    private fun tell(event: Event) {
        // An answer can overtake earlier events, and the socket then brings them all in order.
        if (event.seq != seen + 1) return
        seen = event.seq
        val played = event.type == "card_played"
        println("$seen. " + if (played) "Seat ${event.seat} plays ${event.card}." else event.type)
    }
}

/** Picks a card if one fits, and otherwise any move that takes the turn. */
fun choose(view: MatchView): Move? {
    val you = view.you?.takeIf { it.seat == view.round?.toMove } ?: return null
    val legal = you.legalMoves.find { it.type == "play" }
        ?: you.legalMoves.find { it.type in setOf("choose_color", "draw", "pass") }
        ?: return null
    val move = Move(type = legal.type, card = legal.card, color = legal.color, target = legal.target)
    return move.copy(uno = you.hand.size == 2 && legal.type == "play", expectedTurn = view.turn)
}

fun main(args: Array<String>) {
    val guest = Api(args[0]).call("/players", AccountInput(), SignedIn::class.java)
    val api = Api(args[0], guest.token)
    val setup = MatchInput(
        rules = RulesInput(maxRounds = 1),
        clock = ClockInput(catchSeconds = 0.0),
        visibility = MatchInput.Visibility.`public`,
    )
    val table = Table(api, api.call("/matches", setup, MatchView::class.java))
    table.play()
    println("Seat ${table.view.result?.winners?.first()} won match ${table.view.id}.")
    exitProcess(0)
}
