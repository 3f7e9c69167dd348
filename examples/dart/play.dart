// Plays a round against a bot, and loses no move on a bad network. The client guide says how to
// generate the package that it imports.

import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';

import 'package:openapi/api.dart';

final _random = Random.secure();

String newKey() => base64Url.encode([for (var i = 0; i < 15; i++) _random.nextInt(256)]);

bool isTemporary(int status) => status == 429 || status >= 500;

/// Runs [action] until the network lets it finish, and waits longer after each failure.
Future<T> retrying<T>(Future<T> Function() action) async {
  for (var failures = 0; failures < 8; failures++) {
    try {
      return await action();
    } on ApiException catch (error) {
      // The generated client reports a network failure as a 400 with an inner exception.
      if (error.innerException == null && !isTemporary(error.code)) rethrow;
    } on IOException {
      // The socket broke.
    } on TimeoutException {
      // The request may have been carried out, and its key makes a repeat harmless.
    }
    await Future.delayed(Duration(milliseconds: 250 << failures));
  }
  return action();
}

Future<T> call<T>(Future<T?> Function() request) async =>
    (await retrying<T?>(() => request().timeout(const Duration(seconds: 10))))!;

class Table {
  Table(this.api, this.token, this.view);

  final ApiClient api;
  final String token;
  MatchView view;
  var _seen = 0, _movedAt = -1;
  // A real app stores this, so that it survives a restart.
  Map<String, Object>? _unanswered;

  Future<void> play() async {
    while (view.endedAt == null) {
      await retrying(_follow);
    }
  }

  /// Follows the match until it ends or the link breaks.
  Future<void> _follow() async {
    final before = _seen;
    final url = '${api.basePath.replaceFirst('http', 'ws')}/api/v1/socket';
    final socket = await WebSocket.connect(url).timeout(const Duration(seconds: 10));
    socket.pingInterval = const Duration(seconds: 15);
    void send(String action, Map<String, Object>? fields) {
      if (fields != null) socket.add(jsonEncode({'action': action, 'id': action, ...fields}));
    }

    send('hello', {'token': token});
    send('follow', {'match_id': view.id, 'after': _seen});
    send('move', _unanswered);
    try {
      await for (final text in socket) {
        await _take(jsonDecode(text));
        if (view.endedAt != null && _seen >= view.version) return;
        if (_unanswered == null && view.version > _movedAt) {
          _movedAt = view.version;
          if (choose(view) case final move?) {
            send('move', _unanswered = {'match_id': view.id, 'move': move, 'key': newKey()});
          }
        }
      }
    } finally {
      socket.close().ignore();
    }
    if (_seen == before) throw const SocketException('The link broke before it brought any news.');
  }

  Future<void> _take(Map<String, dynamic> frame) async {
    switch (frame['event']) {
      case 'match_event':
        _tell(Event.fromJson(frame['data'])!);
      case 'view':
        _show(MatchView.fromJson(frame['data'])!);
      case 'answer':
        await _takeAnswer(frame);
    }
  }

  Future<void> _takeAnswer(Map<String, dynamic> frame) async {
    final int status = frame['status'];
    // A 409 means that the move came too late, and a newer view is on its way.
    if (status >= 400 && status != 409) {
      await Future.delayed(Duration(seconds: frame['retry_after'] ?? 0));
      throw ApiException(status, Problem.fromJson(frame['data'])!.detail);
    }
    // The match ended while the link was down.
    if (status == 204) _show(await call(() => MatchesApi(api).getMatch(view.id)));
    if (frame['id'] != 'move') return;
    _unanswered = null;
    if (status == 200) {
      MoveAnswer.fromJson(frame['data'])!.events.forEach(_tell);
      _show(MatchView.fromJson(frame['data'])!);
    }
  }

  void _show(MatchView newer) {
    if (newer.version >= view.version) view = newer;
  }

  void _tell(Event event) {
    // An answer can overtake earlier events, and the socket then brings them all in order.
    if (event.seq != _seen + 1) return;
    _seen = event.seq;
    final played = event.type == 'card_played';
    print('$_seen. ${played ? 'Seat ${event.seat} plays ${event.card}.' : event.type}');
  }
}

/// Picks a card if one fits, and otherwise any move that takes the turn.
Move? choose(MatchView view) {
  final you = view.you;
  if (you == null || you.seat != view.round?.toMove) return null;
  for (final type in ['play', 'choose_color', 'draw', 'pass']) {
    for (final legal in you.legalMoves.where((legal) => legal.type == type)) {
      return Move.fromJson(legal.toJson())!
        ..uno = type == 'play' && you.hand.length == 2
        ..expectedTurn = view.turn;
    }
  }
  return null;
}

Future<void> main(List<String> args) async {
  final auth = HttpBearerAuth();
  final api = ApiClient(basePath: args[0], authentication: auth);
  final guest = await call(() => PlayersApi(api).signUp(accountInput: AccountInput()));
  auth.accessToken = guest.token;

  final setup = MatchInput(
    rules: RulesInput(maxRounds: 1),
    clock: ClockInput(catchSeconds: 0),
    visibility: MatchInputVisibilityEnum.public,
  );
  // Every try has the same key, so only one match is made.
  final key = newKey();
  final view = await call(() => MatchesApi(api).createMatch(matchInput: setup, idempotencyKey: key));
  final table = Table(api, guest.token, view);
  await table.play();
  print('Seat ${table.view.result?.winners.first} won match ${view.id}.');
  exit(0);
}
